import { expect } from '@open-wc/testing';
import { buttons, createChat, fakeServer, part, reload, typeInto, until } from '../../support/chat.js';
import { deepAll, visibleText } from '../../support/dom.js';

describe('attachments in <genui-chat>', () => {
  const server = fakeServer();
  let uploads, gate;
  const open = async () => {
    [uploads, gate] = [[], undefined];
    server.operations.owner = () =>
      Response.json({ owner: null, attachments: ['image/png', 'image/jpeg', 'text/plain'] });
    server.upload = async (file) => {
      const id = `file ${uploads.push(file)}`;
      await gate;
      return file.name.includes('fail')
        ? new Response(null, { status: 503 })
        : Response.json({ id, name: file.name, size: file.size });
    };
    const chat = await createChat();
    await until(() => part(chat, 'attach'));
    return chat;
  };
  /** Engines differ in what a made-up event may carry, so its data is given outright. */
  const deliver = (target, type, files, types = ['Files']) => {
    const event = new Event(type, { bubbles: true, cancelable: true });
    return target.dispatchEvent(
      Object.assign(event, { clipboardData: { files, types }, dataTransfer: { files, types } }),
    );
  };
  const note = (name, size = 5) => new File(['x'.repeat(size)], name);
  const chips = (chat) =>
    deepAll(chat, '[part=composer] [part=attachment][aria-busy=false]').map(visibleText);
  async function picture(name, width) {
    const canvas = Object.assign(document.createElement('canvas'), { width, height: 40 });
    canvas.getContext('2d').fillRect(0, 0, width, 40);
    return new File([await new Promise((resolve) => canvas.toBlob(resolve))], name);
  }

  it('offers none unless the handler does', async () => {
    const chat = await createChat();
    await chat.send('Hello');
    expect(part(chat, 'attach')).not.to.exist;
    expect(deliver(part(chat, 'panel'), 'drop', [note('a.txt')])).to.be.true;
  });

  it('takes them by paste and drop, shrinks a huge picture, and keeps them through a reload', async () => {
    let chat = await open();
    deliver(part(chat, 'input'), 'paste', [await picture('wide.png', 9000)]);
    await until(() => chips(chat).length === 1);
    deliver(part(chat, 'log'), 'drop', [note('a.txt'), note('b.txt')]);
    expect(deliver(part(chat, 'input'), 'paste', [note('cells.txt')], ['text/plain', 'text/html', 'Files']))
      .to.be.true;
    await until(() => chips(chat).join() === 'wide.jpg,a.txt,b.txt');
    expect((await createImageBitmap(uploads[0])).width).to.equal(2560);
    await until(() => deepAll(chat, 'canvas')[0].getContext('2d').getImageData(9, 9, 1, 1).data[3]);
    expect(part(chat, 'input').offsetWidth).to.be.above(200);
    await expect(chat).to.be.accessible();

    buttons(chat, 'Remove a.txt')[0].click();
    chat = await reload(chat);
    await until(() => chips(chat).length === 2);
    buttons(chat, 'Send')[0].click();
    await until(() => buttons(chat, 'Download b.txt').length && buttons(chat, 'Retry').length);
    await chat.retry();
    expect(server.calls.map(({ body }) => body.attachments)).to.eql(Array(2).fill(['file 1', 'file 3']));
    expect(chips(chat)).to.be.empty;
  });

  it('refuses a file by name before any upload', async () => {
    const chat = await open();
    const five = [1, 2, 3, 4, 5].map((number) => note(`${number}.txt`));
    deliver(part(chat, 'panel'), 'drop', [
      note('<b>.exe'),
      note('big.txt', 4_500_001),
      note('none.txt', 0),
      note('fake.png'),
      ...five,
      note('6.txt'),
    ]);
    await until(
      () => chips(chat).length === 5 && visibleText(chat).includes('fake.png” is empty or cannot be read'),
    );
    for (const words of [
      '<b>.exe” cannot be attached. These can: PNG, JPEG, TXT',
      'big.txt” is larger than 4.5 MB',
      'none.txt” is empty',
      '6.txt” does not fit',
    ])
      expect(visibleText(chat)).to.include(words);
    expect(uploads).to.eql(five);
  });

  it('sends a message once its uploads are done, and not if one has failed', async () => {
    const chat = await open();
    for (const name of ['fail.txt', 'slow.txt']) {
      let release;
      gate = new Promise((resolve) => (release = resolve));
      deliver(part(chat, 'panel'), 'drop', [note(name)]);
      await typeInto(part(chat, 'input'), 'Read it');
      for (let press = 0; press < 2; press++)
        part(chat, 'input').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
      await until(() => visibleText(chat).includes('will be sent when') && part(chat, 'input').readOnly);
      release();
      await until(() =>
        name === 'fail.txt'
          ? visibleText(chat).includes('could not be uploaded')
          : buttons(chat, 'Retry').length,
      );
    }
    expect(server.calls.map(({ body }) => [body.message, body.attachments])).to.eql([
      ['Read it', ['file 2']],
    ]);
  });
});
