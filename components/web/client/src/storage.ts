/** A value in the browser's storage. Where the browser refuses storage, it lasts only as long as the page. */

export function kept<T>(store: "localStorage" | "sessionStorage", name: string) {
  const key = `tablehall.${name}`;
  let latest: T | null = null;
  return {
    get(): T | null {
      try {
        return JSON.parse(window[store].getItem(key) ?? "null") ?? latest;
      } catch {
        return latest;
      }
    },
    set(value: T | null): void {
      latest = value;
      try {
        window[store].setItem(key, JSON.stringify(value));
      } catch {
        // Storage is refused, so `get` falls back on `latest`.
      }
    },
  };
}
