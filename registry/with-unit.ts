/** A currency sign leads, a percent or degree sign follows closely, and a word follows after a space. */
export function withUnit(figure: string, unit = ''): string {
  if (/^\p{Sc}/u.test(unit))
    return withUnit(figure, unit.slice(1).trim()).replace(/^[-−]?/, (sign) => sign + unit[0]);
  return /^([%‰°×/]|x$|$)/.test(unit) ? figure + unit : `${figure} ${unit}`;
}
