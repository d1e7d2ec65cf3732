import { expect } from '@open-wc/testing';
import answers from '../../fixtures/answers.json';
import { deep, deepAll, frames } from '../../support/dom.js';

// The policy lasts as long as the page, so this test has a file of its own.
it('draws math, code, tables and charts under a strict Content-Security-Policy', async () => {
  const content = "style-src 'self'; img-src 'self'; font-src 'self'; require-trusted-types-for 'script'";
  const violations = [];
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => violations.push(violatedDirective));
  document.head.append(
    Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }),
  );

  const text =
    String.raw`$\pmb{x} \sideset{_a}{^b}\sum \cancelto{0}{y} \color{red}{z'}$` + '\n\n|a|b|\n|-|-|\n|1|2|';
  const blocks = [{ type: 'text', text }, ...answers['code-math'].blocks, ...answers.incident.blocks];
  const stream: any = document.body.appendChild(document.createElement('genui-stream'));
  await Object.assign(stream, { value: { blocks } }).updateComplete;
  await frames(3);
  expect(violations).to.eql([]);
  expect(deepAll(stream, '.math').filter((formula) => !formula.querySelector('math'))).to.eql([]);
  expect(deep(stream, 'col').style.width).to.equal('50%');
});
