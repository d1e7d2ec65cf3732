import { expect, fixture } from '@open-wc/testing';
import { visibleText } from '../../support/dom.js';

describe('the language of the interface', () => {
  const blocks = [
    {
      type: 'todo_list',
      title: 'Tasks',
      items: [
        { text: 'A', done: true },
        { text: 'B', done: false },
      ],
    },
  ];
  const isLoaded = (language) =>
    performance.getEntriesByType('resource').some(({ name }) => name.includes(`/languages/${language}.`));

  async function draw(attributes) {
    const stream: any = await fixture(`<genui-stream ${attributes}></genui-stream>`);
    stream.write(JSON.stringify({ blocks }));
    await stream.end();
    return visibleText(stream);
  }

  it('loads on use, and is in when the answer ends', async () => {
    performance.clearResourceTimings();
    expect(await draw('lang="de-CH"')).to.include('1 von 2 erledigt');
    expect([isLoaded('de'), isLoaded('fr')]).to.eql([true, false]);
  });

  it("gives way to the page's own strings", async () => {
    expect(await draw(`lang="fr" strings='{"todoProgress": "{done}/{count}"}'`)).to.include('1/2');
  });

  it('is English where there is no translation', async () => {
    expect(await draw('lang="sv"')).to.include('1 of 2 done');
  });
});
