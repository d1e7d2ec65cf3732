/** What an answer says, before any library's encoding. */
export interface Content {
  /** With it, the answer is this text alone. */
  markdown?: string;
  opening?: string;
  cards: { title: string; body: string }[];
  headers: string[];
  rows: string[][];
  closing?: string;
}

const opening =
  'I compared the plans that fit what you described, going by monthly cost, support hours and what customers said in the last year. The three that came out ahead are first, and the table lists them all.';
const closing =
  'For most teams the first plan gives the most for the money, and the second suits you better if support matters more. Tell me your team size and I will work out the cost.';
const headers = ['Plan', 'Market', 'Cost', 'Seats', 'State'];
const markets = ['Europe', 'Asia', 'Africa', 'Oceania'];
const states = ['open', 'waitlist', 'retired'];

export function content(cards: number, rows: number, columns: number): Content {
  return {
    cards: Array.from({ length: cards }, (_, index) => ({
      title: `Plan ${index + 1} Team`,
      body: `Tier ${index + 1} includes shared workspaces, nightly backups and a reply from support within a day.`,
    })),
    headers: headers.slice(0, columns),
    rows: Array.from({ length: rows }, (_, index) =>
      [
        `Plan-${index + 1}q`,
        markets[index % 4]!,
        `$${((index * 53) % 880) + 110}.25`,
        `${(index * 17) % 480} seats`,
        states[index % 3]!,
      ].slice(0, columns),
    ),
  };
}

function lesson(step: number): string {
  return `## Step ${step}

The **moving average** of a series smooths out its noise, at the price of a lag. With a window of $$w = ${step + 2}$$ points,
each value depends on \`window\` earlier ones, so the first few are *undefined*. See [the notes](/notes/${step}) for more.

$$
\\bar{x}_t = \\frac{1}{${step + 2}} \\sum_{i=0}^{${step + 1}} x_{t-i}
$$

\`\`\`python
def average_${step}(values, window=${step + 2}):
    # Keep a running total, so that each point costs the same.
    total, result = 0.0, []
    for at, value in enumerate(values):
        total += value
        if at >= window:
            total -= values[at - window]
        result.append(total / min(at + 1, window))
    return result
\`\`\`

| Window | Lag | Noise left |
|---|--:|--:|
${[1, 2, 3, 4].map((row) => `| ${row * step} points | ${(row * step) / 2} | ${Math.round(100 / Math.sqrt(row * step))}% |`).join('\n')}

- A wider window gives a smoother line.
- A narrower one follows a change sooner.

`;
}

const markdown = Array.from({ length: 24 }, (_, at) => lesson(at + 1)).join('');

/** Each arrives in 16-character pieces, spread over `frames` frames. */
export const answers: Record<string, { frames: number; content: Content }> = {
  S: { frames: 120, content: { ...content(3, 8, 4), opening, closing } },
  M: { frames: 240, content: content(50, 100, 5) },
  L: { frames: 300, content: content(0, 1000, 5) },
  Markdown: { frames: 600, content: { ...content(0, 0, 0), markdown } },
};

/** Its strings in reading order. */
export function stringsOf({ opening, cards, headers, rows, closing, markdown }: Content): string[] {
  if (markdown) return markdown.match(/Step \d+|average_\d+|Noise left|change sooner/g)!;
  const cardStrings = cards.flatMap(({ title, body }) => [title, body]);
  return [opening, ...cardStrings, ...headers, ...rows.flat(), closing].filter((text) => text !== undefined);
}
