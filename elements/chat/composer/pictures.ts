import { fileLimits } from '../../../src/model/files.js';

/** Models scale a larger picture down to about this many pixels themselves. */
const shrunkSide = 2560;
const thumbnailSide = 192;

/** The file as it is if a model takes it, and otherwise a smaller JPEG of it. It rejects if that is no picture. */
export async function fitPicture(file: File): Promise<File> {
  const picture = await createImageBitmap(file);
  try {
    const side = Math.max(picture.width, picture.height);
    if (file.size <= fileLimits.imageBytes && side <= fileLimits.imageSide) return file;
    const scaled = (length: number): number => Math.ceil(length * Math.min(1, shrunkSide / side));
    const canvas = new OffscreenCanvas(scaled(picture.width), scaled(picture.height));
    const context = Object.assign(canvas.getContext('2d')!, {
      fillStyle: 'white',
      imageSmoothingQuality: 'high',
    });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
    return new File([jpeg], file.name.replace(/\.\w+$/, '.jpg'));
  } finally {
    picture.close();
  }
}

/** The square in the middle of a picture. It is drawn on a canvas, as a strict CSP allows no `blob:` image. */
export async function thumbnailOf(blob: Blob): Promise<ImageBitmap> {
  const picture = await createImageBitmap(blob);
  const side = Math.min(picture.width, picture.height);
  const size = { resizeWidth: thumbnailSide, resizeHeight: thumbnailSide, resizeQuality: 'high' } as const;
  return createImageBitmap(
    picture,
    (picture.width - side) / 2,
    (picture.height - side) / 2,
    side,
    side,
    size,
  ).finally(() => picture.close());
}
