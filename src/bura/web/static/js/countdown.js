// Counting down to one of the site's deadlines, whatever is done to the device's own clock.

const CHECK_EVERY_MS = 1_000;
const MOST_DRIFT_MS = 2_000;

/**
 * @param {number} leftMs as the site has just given it
 * @returns {() => number} how much of it is left
 */
export function countDown(leftMs) {
  const end = performance.now() + leftMs;
  return () => Math.max(0, end - performance.now());
}

/**
 * That count may stop while a device sleeps. From here, a sleep looks just like a change of the
 * device's time, so only the site can tell how much is left.
 * @param {() => void} askAgain
 */
export function onDoubtOfTime(askAgain) {
  const offset = () => Date.now() - performance.now();
  let last = offset();
  setInterval(() => {
    if (Math.abs(offset() - last) > MOST_DRIFT_MS) askAgain();
    last = offset();
  }, CHECK_EVERY_MS);
}
