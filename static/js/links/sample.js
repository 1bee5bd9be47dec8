// A name's sampled mentions, saved as they are kept, rejected or typed.

import { api } from "../api.js";
import { byId, toast } from "../dom.js";

byId("picks")?.addEventListener("change", async ({ target }) => {
  const value = target.name === "kept" ? target.checked : target.value;
  try {
    await api("PATCH", `names/picks/${target.closest("tr").dataset.pick}/`, { [target.name]: value });
    toast("Saved.", "good");
  } catch (error) {
    if (target.name === "kept") target.checked = !value;
    toast(`Not saved. ${error.message}`, "bad");
  }
});
