// What every page does.

import { api } from "./api.js";
import "./forms.js";
import "./keys.js";

const JOB_POLL_MS = 500;

async function watchJob(element) {
  const job = await api("GET", `jobs/${element.dataset.job}/`).catch(() => null);
  if (job?.state === "done" || job?.state === "failed") return location.reload();
  if (job) {
    element.querySelector(".badge").textContent = job.state === "running" ? "Running" : "Queued";
    element.querySelector(".job-message").textContent = job.message;
    if (job.total) element.querySelector("progress").value = job.done / job.total;
  }
  setTimeout(watchJob, JOB_POLL_MS, element);
}

document.querySelectorAll("[data-job]").forEach(watchJob);

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString("en-GB", style);
}
