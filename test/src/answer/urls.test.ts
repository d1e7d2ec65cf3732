import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allowedUrl, parseHosts } from '../../../src/answer/urls.js';

const page = 'https://app.test/chat';
const hosts = parseHosts('https://CDN.shop.test/, *.img.test  other.test:8443');

test("the page's origin and the listed hosts are allowed", () => {
  assert.equal(allowedUrl('link', '/a.png', [], page), 'https://app.test/a.png');
  for (const url of ['https://cdn.shop.test/a', 'https://eu.img.test/a', 'https://other.test:8443/'])
    assert.equal(allowedUrl('link', url, hosts, page), url);
});

test('everything else is refused', () => {
  const refused = [
    '',
    '//elsewhere.test/a',
    '/\\elsewhere.test/a',
    'http://app.test/a',
    'https://app.test.elsewhere.test/',
    'https://app.test@elsewhere.test/',
    'https://user:secret@cdn.shop.test/',
    'https://notimg.test/',
    'https://other.test/',
    'blob:https://app.test/1',
    'data:image/png;base64,AAAA',
    ' java\nscript:alert(1)',
  ];
  for (const url of refused) assert.equal(allowedUrl('link', url, hosts, page), undefined, url);
  assert.equal(allowedUrl('link', 'javascript:alert(1)', ['*'], page), undefined);
});

test('a page on file:// allows no local file', () => {
  assert.equal(allowedUrl('link', 'secret.png', [], 'file:///home/page.html'), undefined);
});

test("an image of the page's origin must plainly be a file, unless that origin is listed", () => {
  const routes = [
    '/logout',
    '/go?to=https://x.test/a.png',
    '/a.png?x=1',
    '/a.png?',
    '/logout#.png',
    '/logout;.png',
    '/logout%3F.png',
    '/go/https://x.test/a.png',
  ];
  for (const url of routes) {
    assert.equal(allowedUrl('image', url, hosts, page), undefined, url);
    assert.ok(allowedUrl('image', url, ['self'], page) && allowedUrl('link', url, [], page), url);
  }
  for (const url of ['/a.png', 'img/My photo@2x.JPG', '/图片/壶.webp'])
    assert.ok(allowedUrl('image', url, [], page), url);
});

test('mail and phone links need no host, and hold the address alone', () => {
  for (const url of ['mailto:ada+tea@shop.test', 'tel:+1-555-0100']) {
    assert.equal(allowedUrl('link', url, [], page), url);
    assert.equal(allowedUrl('image', url, ['*'], page), undefined);
  }
  for (const url of ['mailto:a@shop.test?body=x', 'mailto:a@shop.test,b@shop.test', 'tel:*21*555%23'])
    assert.equal(allowedUrl('link', url, ['*'], page), undefined, url);
});
