# shellcheck shell=bash
# The real Python and pytest run the examples.
apt_install python3 python3-pytest
