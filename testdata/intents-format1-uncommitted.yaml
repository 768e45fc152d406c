# The intents found in the traffic. goldset cluster rewrites this file, and keeps
# names, descriptions and the comments above each intent.
records: 18
intents:
  - name: churn
    share: 0.27778
    keywords: [subscription, cancel]
    formerly: [cancel-subscription]
    origin: renamed
  - name: oyelaran-zorvath
    share: 0.16667
    keywords: [oyelaran, zorvath]
  # Ask security.
  - name: reset-password
    description: Cannot log in
    share: 0.27778
    keywords: [password, reset]
  - name: track-parcel
    description: Where things are
    share: 0.27778
    keywords: [track, parcel]
