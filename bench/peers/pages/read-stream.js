/** Calls `onText` with each piece of the answer. */
export async function readStream(onText) {
  const reader = (await fetch('/stream')).body.getReader();
  const decoder = new TextDecoder();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read())
    onText(decoder.decode(piece.value, { stream: true }));
}
