// A worker, since browsers slow a hidden page's own timers to one tick a minute.

setInterval(() => postMessage(null), 250);
