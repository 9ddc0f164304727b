// Vibration, notifications and the wake lock. Each is missing from some browser, or from plain http://.

const NOTIFY_KEY = "filotto-notify";
const VIBRATION_MS = 80;

window.wantsNotifications = () => {
  if (!window.Notification || !navigator.serviceWorker || Notification.permission === "denied") return undefined;
  try {
    return Notification.permission === "granted" && localStorage.getItem(NOTIFY_KEY) === "yes";
  } catch {
    return undefined;
  }
};

window.chooseNotifications = async (areWanted) => {
  if (areWanted) await Notification.requestPermission();
  try {
    localStorage.setItem(NOTIFY_KEY, areWanted ? "yes" : "no");
  } catch {
    // The switch then stays as it was.
  }
};

// A phone shows only a service worker's notifications, and lets only a visible page vibrate.
window.notify = async (title, body) => {
  if (body && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATION_MS);
  if (!window.wantsNotifications()) return;
  const registration = await navigator.serviceWorker.ready;
  const tag = location.pathname;
  for (const earlier of await registration.getNotifications({ tag })) earlier.close();
  if (body && !document.hasFocus()) {
    await registration.showNotification(title, { body, tag, icon: "icon-180.png" }).catch(() => {});
  }
};

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

window.keepAwake = (isWanted) => {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = isWanted ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
};
