// A promptfoo provider that remembers each user's plan. Its config can give it a fault.
module.exports = class Memory {
  /** @type {Map<string, string>} */
  plans = new Map();

  /** @param {{config: {fault: "none" | "forgets" | "stale" | "shared"}}} options */
  constructor(options) {
    this.fault = options.config.fault;
  }

  id() {
    return this.fault;
  }

  /** @type {(prompt: string, context: {vars: {user_id: string, session_id: string}}) => Promise<object>} */
  callApi = async (prompt, { vars }) => {
    const key = this.fault === "shared" ? "" : this.fault === "forgets" ? vars.session_id : vars.user_id;
    const [told] = prompt.match(/Basic|Premium/) ?? [];
    if (!told) {
      const plan = this.plans.get(key);
      return { output: plan ? `You're on the ${plan} plan.` : "I don't know your plan." };
    }
    if (this.fault !== "stale" || !this.plans.has(key)) this.plans.set(key, told);
    return { output: "Noted." };
  };
};
