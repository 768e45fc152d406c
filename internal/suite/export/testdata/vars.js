// A promptfoo provider that answers with what it was given.
module.exports = class Vars {
  id() {
    return "vars";
  }

  /** @type {(prompt: string, context: {vars: Record<string, unknown>}) => Promise<object>} */
  callApi = async (prompt, { vars }) => {
    const types = [vars.input, vars.context, vars.plan].map((value) => typeof value).join();
    return { output: JSON.stringify({ prompt, vars, types }) };
  };
};
