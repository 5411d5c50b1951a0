packages:
  - packages/*
  - examples/*
  - bench
  - test
  - test/frameworks/next-1*

onlyBuiltDependencies:
  - bun
  - deno
  - esbuild
  - workerd

ignoredBuiltDependencies:
  - "@google/genai"
  - msgpackr-extract
  - protobufjs
  - sharp

updateNotifier: false
