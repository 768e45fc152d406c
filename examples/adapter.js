// An adapter for `goldset run --exec 'node adapter.js'`.
//
// goldset writes a line of JSON for each request and reads a line of JSON back.
// Replace `answer` with a call to your assistant.

/**
 * A scenario's turn also has user_id and session_id.
 * @typedef {{id: string, input: string, messages: object[], context: {id?: string, text: string}[],
 *   vars: object, tool_results: {name: string, args?: object, result?: unknown}[]}} Request
 * @typedef {{output: string, tool_calls?: object[], final_state?: object, cost?: number}} Reply
 */

/** @type {(request: Request) => Promise<Reply>} This toy quotes its documents. */
const answer = async (request) => ({
  output: request.context.map((document) => document.text).join(" ") || "I don't know.",
  tool_calls: request.tool_results,
});

const serve = async () => {
  const { createInterface } = await import("node:readline"); // this form works in CommonJS and in modules
  console.log = console.info = console.debug = console.error; // what your code prints is then no reply
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const reply = await answer(request).catch((error) => ({ error: String(error) }));
    process.stdout.write(`${JSON.stringify({ ...reply, id: request.id })}\n`);
  }
};

serve();
