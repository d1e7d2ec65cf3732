/** Makes `imageUrl`, `image-url` and `image_url` one name. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** Makes `ProductCard`, `product_card` and `genui-product-card` one kind. */
export function looseKind(kind: string): string {
  return looseName(kind).replace(/^genui/, '');
}

export const toolName = 'generateUI';

/** The block that names values. A registry or a page that lacks it is not offered live answers. */
export const letKind = 'let';

export const controlsKind = 'controls';

/** The field of the tool's input that holds the answer's blocks. */
export const blocksKey = 'blocks';
