packages:
  - packages/*
  - examples/*
  - bench
  - test
  - test/frameworks/next-1*
  - test/frameworks/kits

# The root package names these in dist/, where they are once it is installed from git.
overrides:
  "@lymit/devserver": workspace:^
  "@lymit/llm": workspace:^
  "@lymit/middleware-core": workspace:^
  "@lymit/middleware-express": workspace:^
  "@lymit/middleware-fetch": workspace:^
  "@lymit/middleware-hono": workspace:^
  "@lymit/middleware-next": workspace:^
  "@lymit/postgres": workspace:^
  "@lymit/react": workspace:^
  "@lymit/redis": workspace:^
  "@lymit/sdk": workspace:^
  "@lymit/server": workspace:^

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
