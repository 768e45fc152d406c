// Asks the goldset program for the verdict. An export holds this as the body of a promptfoo assertion.
/** @type {(output: unknown, context: any) => object} */
module.exports = (output, context) => {
  const response = { output, metadata: context.providerResponse?.metadata };
  const input = JSON.stringify({ case: context.test.metadata.goldset_case, assertion: context.config, response });
  const program = process.env.GOLDSET || "goldset";
  const run = process.getBuiltinModule("child_process").spawnSync(program, ["judge"], { input, encoding: "utf8" });
  if (run.status === 0) return JSON.parse(run.stdout);
  const cause = run.stderr || run.error?.message;
  const reason = `This assertion needs the goldset program, on the PATH or named by GOLDSET: ${cause}`;
  return { pass: false, score: 0, reason };
};
