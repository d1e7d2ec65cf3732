import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { fillIn } from '../../../elements/base/phrase.js';
import { translations } from '../../../elements/languages/index.js';

const files = readdirSync('elements', { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.strings.ts'),
);
const modules = await Promise.all(files.map((file) => import(`../../../elements/${file}`)));
const phrases = modules.flatMap(Object.values).flatMap(Object.values);
const marksOf = (wording) => (wording.other ?? wording).match(/\{\w+\}/g)?.sort() ?? [];

for (const [language, translation] of Object.entries(translations)) {
  test(`${language} has every string, with the values that English has`, async () => {
    const strings = await translation.load();
    assert.deepEqual(
      Object.fromEntries(Object.entries(strings).map(([key, wording]) => [key, marksOf(wording)])),
      Object.fromEntries(phrases.map(({ key, en }) => [key, marksOf(en)])),
    );
  });
}

test("a count takes its language's plural form and separator", async () => {
  const rows = async (language, counts) => {
    const { tableRows } = await translations[language].load();
    return counts.map((count) => fillIn(tableRows, { count }, language));
  };
  assert.deepEqual(await rows('de', [1, 50_000]), ['1 Zeile', '50.000 Zeilen']);
  assert.deepEqual(await rows('fr', [0, 2]), ['0 ligne', '2 lignes']);
  assert.deepEqual(await rows('pl', [1, 22, 25]), ['1 wiersz', '22 wiersze', '25 wierszy']);
  assert.deepEqual(await rows('ar', [1, 2]), ['صف واحد', 'صفّان']);
});
