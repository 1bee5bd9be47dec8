// Calling the REST API.

/** `status` is 0 when the server could not be reached. If it `mayPass`, ask again later. */
export class ApiError extends Error {
  constructor(status, detail, faults = [], invitesRetry = false) {
    super(detail);
    this.status = status;
    this.faults = faults;
    this.mayPass = invitesRetry || [0, 401, 408, 429].includes(status) || status >= 500;
  }
}

/** A path with no leading slash is under this campaign's API. A GET's data is its query string. */
export async function api(method, path, data, options = {}) {
  let url = path.startsWith("/") ? path : document.body.dataset.api + path;
  const headers = {
    // Read each time, since signing in again changes it.
    "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
    "X-Keywright-User": document.body.dataset.user,
  };
  let body;
  if (data instanceof FormData) {
    body = data;
  } else if (data && method === "GET") {
    url += `?${new URLSearchParams(Object.entries(data).filter(([, value]) => value != null))}`;
  } else if (data) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(data);
  }
  let response, text;
  try {
    response = await fetch(url, { method, headers, body, ...options });
    text = await response.text();
  } catch {
    throw new ApiError(0, "The server cannot be reached.");
  }
  const result = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok) return result;
  const detail = result?.detail ?? `The server failed (${response.status}).`;
  throw new ApiError(response.status, detail, result?.faults, response.headers.has("Retry-After"));
}

/** Not `randomUUID`, which browsers withhold from pages served over plain HTTP. */
export const idempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
