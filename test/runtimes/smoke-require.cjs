const { smoke } = require("./smoke.cjs");

smoke(require("@lymit/sdk"), JSON.parse(process.argv[2]), crypto.randomUUID()).then((seen) =>
  console.log(JSON.stringify(seen)),
);
