/** The limits and repairs under which every answer is read. */
export interface Policy {
  /** Blocks nested deeper than this become text. */
  maxDepth: number;
  /** Blocks after this many are folded behind "Show N more". */
  maxBlocks: number;
  /** Decode a string that is exact JSON of the type that its field wants. */
  decodeStrings: boolean;
  /** Reading stops after this many characters of one answer. */
  maxLength: number;
  /** Characters of JSON in the data sets that are sent with one answer. A set past it costs its own blocks only. */
  maxDataLength: number;
  /** Reading stops after this many blocks. */
  maxBlocksRead: number;
  /** Reading stops at JSON nested deeper than this. */
  maxJsonDepth: number;
  /** The height, in pixels, of a slot whose kind is not known yet. */
  defaultHeight: number;
}

export const defaultPolicy: Readonly<Policy> = {
  maxDepth: 3,
  maxBlocks: 100,
  decodeStrings: true,
  maxLength: 8 * 1024 * 1024,
  maxDataLength: 8 * 1024 * 1024,
  maxBlocksRead: 50_000,
  maxJsonDepth: 64,
  defaultHeight: 96,
};

/** The reasons for degrading that leave a block's content undamaged, and so its actions live. */
export const harmless = [
  'default-used',
  'no-headers',
  'link-refused',
  'image-refused',
  'image-failed',
  'media-refused',
  'media-failed',
] as const;

/** Why a block degraded. */
export type Reason =
  | (typeof harmless)[number]
  | 'unknown-kind'
  | 'missing-field'
  | 'invalid-field'
  | 'bad-item'
  | 'ragged-rows'
  | 'cannot-draw'
  | 'data-missing'
  | 'compute-failed'
  | 'too-deep'
  | 'syntax-error'
  | 'cut'
  | 'never-filled'
  | 'element-failed';
