// A promptfoo provider that gives each test the response that responses.json lists for its input.
const { readFileSync } = require("node:fs");

module.exports = class Replay {
  /** @type {Record<string, object>} */
  responses = JSON.parse(readFileSync("responses.json", "utf8"));

  id() {
    return "replay";
  }

  /** @param {string} prompt */
  async callApi(prompt) {
    return this.responses[prompt];
  }
};
