# shellcheck shell=bash
# The review page's main flow is run in a second browser.
command -v firefox-esr >/dev/null || apt_install firefox-esr
