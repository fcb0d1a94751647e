packages:
  - packages/*
  - apps/*

# No dependency needs its install script: the engines and compilers ship as prebuilt packages.
allowBuilds:
  chdb: false
  protobufjs: false
  "@google/genai": false
