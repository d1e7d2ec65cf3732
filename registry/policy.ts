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
  maxBlocksRead: 50_000,
  maxJsonDepth: 64,
  defaultHeight: 96,
};

/**
 * Why a block degraded, and whether that means its content is damaged.
 * The actions of a damaged block are inert.
 */
export const damaging = {
  'unknown-kind': true,
  'missing-field': true,
  'invalid-field': true,
  'bad-item': true,
  'ragged-rows': true,
  'cannot-draw': true,
  'data-missing': true,
  'too-deep': true,
  'syntax-error': true,
  cut: true,
  'never-filled': true,
  'element-failed': true,
  'default-used': false,
  'no-headers': false,
  'link-refused': false,
  'image-refused': false,
  'image-failed': false,
} as const;

export type Reason = keyof typeof damaging;
