// The process that one contender runs in.

const [module, name, settings] = process.argv.slice(2);
const ready = import(module).then(({ contenders }) => contenders[name](JSON.parse(settings)));

process.on("message", async () => {
  try {
    process.send({ value: await (await ready)() });
  } catch (error) {
    process.send({ error: error?.stack ?? JSON.stringify(error) });
  }
});
process.on("disconnect", () => process.exit());
