// goldset's tool_called and final_state assertions.

/** A JSON number, compared by its digits: a float would lose some. */
class Exact {
  /** @param {string} source */
  constructor(source) {
    const [mantissa = "", exponent = "0"] = source.split(/e/i);
    const [whole = "", fraction = ""] = mantissa.split(".");
    const digits = (whole + fraction).replace(/0+$/, "");
    const scale = Number(exponent) + whole.length - digits.length;
    this.value = /[1-9]/.test(digits) ? `${BigInt(digits)}e${scale}` : "0";
  }
}

/** @type {(value: unknown) => any} JSON text, or a value, with exact numbers. */
const parse = (value) => {
  /** @type {(key: string, item: unknown, context?: any) => unknown} */
  const exact = (_key, item, context) => (typeof item === "number" ? new Exact(context.source) : item);
  try {
    return JSON.parse(typeof value === "string" ? value : JSON.stringify(value), exact);
  } catch {
    return undefined;
  }
};

/** @type {(got: any, want: any) => boolean} Objects match as subsets, lists item by item. */
const matches = (got, want) => {
  if (typeof want !== "object" || want === null) return got === want;
  if (typeof got !== "object" || got === null || Object.getPrototypeOf(got) !== Object.getPrototypeOf(want)) return false;
  if (Array.isArray(want) && got.length !== want.length) return false;
  return Object.keys(want).every((key) => Object.hasOwn(got, key) && matches(got[key], want[key]));
};

/** @type {(got: unknown, want: unknown) => boolean} */
const holds = (got, want) => matches(typeof got === "string" ? parse(got) : got, want);

/** @type {(value: any, listed: boolean) => any[]} Calls as OpenAI's and Anthropic's APIs write them. */
const callsIn = (value, listed) => {
  if (Array.isArray(value)) return value.flatMap((item) => callsIn(item, listed));
  if (typeof value !== "object" || value === null) return [];
  if (listed || ["function", "function_call", "tool_use"].includes(value.type)) return [value.function ?? value];
  return [...callsIn(value.tool_calls, true), ...callsIn(value.content, false)];
};

/** @type {(output: unknown, context: any) => object} */
const judge = (output, context) => {
  const [whole, metadata] = [parse(output), context.providerResponse?.metadata ?? {}];
  const kind = context.config.tool_called ? "tool_called" : "final_state";
  const want = parse(context.config[kind]);
  let pass = matches(parse(metadata.final_state), want);
  if (kind === "tool_called") {
    const calls = [
      ...callsIn(whole === undefined ? String(output).split("\n").map(parse) : whole, false),
      ...callsIn([parse(metadata.tool_calls), parse(metadata.toolCalls)], true),
    ];
    const anyArgs = Object.keys(want.args ?? {}).length === 0;
    pass = calls.some((call) => call.name === want.name && (anyArgs || holds(call.args ?? call.arguments ?? call.input, want.args)));
  }
  return { pass, score: Number(pass), reason: `${kind} ${context.config[kind]} is ${pass ? "met" : "not met"}` };
};

module.exports = judge;
