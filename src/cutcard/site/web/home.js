// Where this copy of the site is. Two copies on one host keep their saves and files apart.

export const HOME = new URL("../../../", import.meta.url);
export const OWN_NAME = `cutcard ${HOME.pathname}`;

/** A private window may have none, and a plain http address has none. */
export const openCache = async () => globalThis.caches?.open(OWN_NAME).catch(() => undefined);
