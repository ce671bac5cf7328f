// The live camera: choosing one, and sending its frames to the server one at a time.

import { $, api, el, pause } from "./common.js";

const video = $("video");
const canvas = el("canvas");
let turn = 0; // each start and stop ends the loop of the one before

const TROUBLE = {
  NotAllowedError: ["Camera refused", "Allow the camera in the browser's settings for this site, or take a photo instead."],
  NotFoundError: ["No camera found", "Plug one in, or choose a photo instead."],
  Insecure: ["No live video here", "This browser allows it only over HTTPS. Taking a photo still works."],
  Ended: ["The camera went away", "Start it again, or choose a photo."],
  other: ["The camera will not start", "Another program may be using it. Taking a photo still works."],
};

/** The current frame as a JPEG, at most `side` pixels long. */
export function snapshot(side) {
  const zoom = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * zoom);
  canvas.height = Math.round(video.videoHeight * zoom);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.88));
}

export function stopCamera() {
  turn += 1;
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.srcObject = null;
}

async function listCameras(current) {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  $("cameras").replaceChildren(
    ...cameras.map(({ deviceId, label }, i) => new Option(label || `Camera ${i + 1}`, deviceId, false, deviceId === current)),
  );
  $("cameras").hidden = cameras.length < 2;
}

/** Resolves to whether the camera started. While `video` is paused, no frames are sent. */
export async function startCamera(onReading, onTrouble) {
  stopCamera();
  const mine = turn;
  try {
    if (!navigator.mediaDevices) throw { name: "Insecure" };
    const chosen = $("cameras").value;
    const which = chosen ? { deviceId: chosen } : { facingMode: "environment" };
    const stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, width: 1280 } });
    const [track] = stream.getVideoTracks();
    if (mine !== turn) return track.stop();
    track.onended = () => onTrouble(...TROUBLE.Ended);
    video.srcObject = stream;
    await video.play();
    listCameras(track.getSettings().deviceId);
  } catch (error) {
    if (mine === turn) onTrouble(...(TROUBLE[error.name] ?? TROUBLE.other));
    return false;
  }
  sendFrames(mine, onReading);
  return true;
}

async function sendFrames(mine, onReading) {
  const stream = Math.random().toString(36).slice(2);
  while (mine === turn) {
    const beat = pause(50);
    if (!video.paused && video.videoWidth && !document.hidden) {
      const reading = await api(`live/${stream}`, await snapshot(1280)).catch(() => pause(500));
      if (mine === turn && !video.paused) onReading(reading ?? null);
    }
    await beat;
  }
}
