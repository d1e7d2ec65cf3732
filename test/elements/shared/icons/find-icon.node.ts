import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { findIcon } from '../../../../elements/shared/icons/find-icon.js';
import { iconPaths } from '../../../../elements/shared/icons/paths.generated.js';

test('every name finds its own icon, and no other', () => {
  for (const [names, path] of Object.entries(iconPaths))
    for (const name of names.split(' ')) assert.equal(findIcon(name), path, name);
});

test('a name is read as models write it', () => {
  for (const [written, meant] of Object.entries({
    'check-circle-2': 'circle-check',
    AlertTriangle: 'triangle-alert',
    'mdi:home-outline': 'house',
    location_on: 'map-pin',
    'calendar-days': 'calendar',
    'circle-dollar-sign': 'dollar-sign',
    'Partly cloudy': 'cloud-sun',
  }))
    assert.equal(findIcon(written), findIcon(meant) ?? 'missing', written);
});

test('an unknown name finds nothing, and never its opposite', () => {
  for (const name of [
    '',
    'zorp',
    'constructor',
    'wifi-off',
    'shield-x',
    'lock-'.repeat(1e5).replace('l', 'z'),
  ])
    assert.equal(findIcon(name), undefined, name.slice(0, 20));
});

test('the icons weigh under 12 kB', () => {
  assert.ok(gzipSync(JSON.stringify(iconPaths)).length < 11_500);
});
