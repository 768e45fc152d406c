import { api } from "./api.js";

/** @type {Terms} the kinds of assertion and the patterns for text, which the page has from goldset itself */
export const terms = await api("GET", "terms");
