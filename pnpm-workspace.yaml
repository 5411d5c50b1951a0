packages:
  - packages/*
  - examples/*
  - bench
  - test

onlyBuiltDependencies:
  - bun
  - deno
  - esbuild
  - workerd

ignoredBuiltDependencies:
  - sharp

updateNotifier: false
