/** The files that may be attached, by extension. Each but `tsv` is also the name of a format in Bedrock. */
export const mediaTypes = {
  png: 'image/png',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  pdf: 'application/pdf',
  txt: 'text/plain',
  md: 'text/markdown',
  csv: 'text/csv',
  tsv: 'text/tab-separated-values',
  html: 'text/html',
  doc: 'application/msword',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  xls: 'application/vnd.ms-excel',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
} as const;

export type FileFormat = keyof typeof mediaTypes;

export const formatOf = (mediaType: string): FileFormat =>
  (Object.keys(mediaTypes) as FileFormat[]).find((format) => mediaTypes[format] === mediaType)!;

export const isImage = (mediaType: string): boolean => mediaType.startsWith('image/');
export const isText = (mediaType: string): boolean => mediaType.startsWith('text/');

/** These become data sets on the server, so any model can work with them. */
export const spreadsheetTypes: readonly string[] = [mediaTypes.csv, mediaTypes.tsv, mediaTypes.xlsx];

export const isSpreadsheet = (mediaType: string): boolean => spreadsheetTypes.includes(mediaType);

export const imagesAndText: readonly string[] = Object.values(mediaTypes).filter(
  (type) => isImage(type) || isText(type),
);

/** What one request to Bedrock may hold, and so also one message. */
export const fileLimits = {
  images: 20,
  documents: 5,
  imageBytes: 3_750_000,
  /** Pixels on the longer side. */
  imageSide: 8000,
  documentBytes: 4_500_000,
  totalBytes: 15_000_000,
} as const;

const maxSpreadsheetBytes = 50_000_000;

export const maxBytesOf = (mediaType: string): number =>
  isSpreadsheet(mediaType)
    ? maxSpreadsheetBytes
    : isImage(mediaType)
      ? fileLimits.imageBytes
      : fileLimits.documentBytes;

/** A spreadsheet's bytes do not count, as the model gets only its description. */
export function fitInOneRequest(files: readonly { type: string; size: number }[]): boolean {
  const images = files.filter(({ type }) => isImage(type)).length;
  const bytes = files.reduce((sum, { type, size }) => sum + (isSpreadsheet(type) ? 0 : size), 0);
  return (
    images <= fileLimits.images &&
    files.length - images <= fileLimits.documents &&
    bytes <= fileLimits.totalBytes
  );
}

export const otherExtensions: Readonly<Record<string, FileFormat>> = {
  jpg: 'jpeg',
  htm: 'html',
  markdown: 'md',
  log: 'txt',
};

/** By its extension: browsers give a CSV file Excel's type, and Markdown none. */
export function mediaTypeOf(name: string): string | undefined {
  const extension = name.toLowerCase().split('.').at(-1)!;
  const format = Object.hasOwn(otherExtensions, extension) ? otherExtensions[extension]! : extension;
  return Object.hasOwn(mediaTypes, format) ? mediaTypes[format as FileFormat] : undefined;
}

/** An upload's body is the file, so its fields go in this header, as a query string. */
export const uploadHeader = 'genui-upload';
