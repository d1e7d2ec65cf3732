/** The files that a model may be given, by extension. Each is also the name of a format in Bedrock. */
export const mediaTypes = {
  png: 'image/png',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  pdf: 'application/pdf',
  txt: 'text/plain',
  md: 'text/markdown',
  csv: 'text/csv',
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

export const imagesAndText: readonly string[] = Object.values(mediaTypes).filter(
  (type) => isImage(type) || isText(type),
);
