/** A new page, and a list of every error and warning on it. */
export async function watchedPage(browser) {
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /error|warning/.test(message.type()) && problems.push(message.text()));
  return { page, problems };
}
