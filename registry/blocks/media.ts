import { block, type Props } from '../definition.js';
import { image, setting, text } from '../fields.js';
import { markdownLink } from '../markdown.js';

export const media = block({
  kind: 'media',
  tag: 'genui-media',
  description: 'An audio or video file.',
  height: 96,
  schema: {
    type: 'object',
    properties: {
      kind: { ...setting, type: 'string', enum: ['audio', 'video'] },
      // Its element judges it, as an address that may not play is still shown.
      url: { ...text, aliases: ['src'] },
      title: { ...text, aliases: ['caption'] },
      poster: image,
    },
    required: ['url'],
  },
  refine: (props: Props, { whole }) => (whole ? props : undefined),
  toMarkdown: ({ title = '', url }: { title?: string; url: string }) => markdownLink(title, url),
});
