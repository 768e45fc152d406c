/** An answer of the API other than 200. Status 0 says that the goldset which served this page is gone. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{error: string, hint?: string}} body
   */
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.hint = body.hint ?? "";
  }
}

/**
 * @param {unknown} error
 * @param {...number} statuses
 */
export const hasStatus = (error, ...statuses) => error instanceof ApiError && statuses.includes(error.status);

// Each tab has its own steps to undo, which outlast a reload. A duplicated tab starts with a copy of the storage.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const tab = (navigation?.type === "reload" && sessionStorage.getItem("goldset-tab")) || crypto.randomUUID();
sessionStorage.setItem("goldset-tab", tab);

/**
 * Calls the API. The path is relative, since the page's own address holds the secret.
 * @template T
 * @param {"GET" | "POST" | "PUT"} method
 * @param {string} path such as "cards/3f9a1c0be2d4"
 * @param {unknown} [body]
 * @returns {Promise<T>}
 */
export async function api(method, path, body) {
  const headers = { "Content-Type": "application/json", "Goldset-Tab": tab };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => null);
  if (!response) {
    const hint = "Earlier work is saved. Start it again, and open the address that it prints";
    throw new ApiError(0, { error: "goldset is no longer running", hint });
  }
  if (response.status === 403) {
    const hint = "Earlier work is saved. Open the new address that it printed in the terminal";
    throw new ApiError(0, { error: "goldset was started again, so this page can no longer save", hint });
  }
  const answer = await response.json();
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}
