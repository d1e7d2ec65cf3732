const picture = (backdrop: string, drawing: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300" width="400" height="300" stroke-linecap="round" stroke-linejoin="round">
<rect width="400" height="300" fill="${backdrop}"/><ellipse cx="200" cy="242" rx="88" ry="7" opacity=".1"/>${drawing}</svg>`;

/** A drawing of each product in the shop. The subject stays in the middle, so any crop shows it. */
export const productImages = {
  kettle: picture(
    '#ece4d8',
    `<path d="M160 202c-34 0-24-40-28-62-2-14-8-20-20-20" fill="none" stroke="#2b2d33" stroke-width="8"/>
<path d="M228 128h32" stroke="#2b2d33" stroke-width="8"/><path d="M263 126l22 60" stroke="#b57b45" stroke-width="16"/>
<path d="M172 116h60l20 98a6 6 0 0 1-6 8h-88a6 6 0 0 1-6-8z" fill="#2b2d33"/>
<path d="M181 130l-14 76" stroke="#fff" stroke-width="5" opacity=".16"/>
<rect x="175" y="109" width="54" height="7" rx="3" fill="#43464e"/><path d="M197 107l-4-16h18l-4 16z" fill="#b57b45" stroke="#b57b45" stroke-width="3"/>
<rect x="136" y="225" width="132" height="16" rx="5" fill="#43464e"/><circle cx="252" cy="233" r="3" fill="#f2b84b"/>`,
  ),
  grinder: picture(
    '#dbe5de',
    `<path d="M160 66h80l-18 54h-44z" fill="#fff" opacity=".6"/><path d="M168 88q32-10 64 0l-10 32h-44z" fill="#6b4329"/>
<rect x="156" y="58" width="88" height="9" rx="4" fill="#2b2d33"/><rect x="168" y="116" width="64" height="14" rx="3" fill="#b57b45"/>
<rect x="158" y="129" width="84" height="112" rx="12" fill="#2b2d33"/><rect x="172" y="174" width="56" height="58" rx="6" fill="#17181c"/>
<path d="M180 190h40l-3 40h-34z" fill="#c9ccd2"/><path d="M194 174h12v9h-12z" fill="#43464e"/>
<circle cx="200" cy="151" r="11" fill="#43464e"/><path d="M200 151l4-6" stroke="#f2b84b" stroke-width="3"/>`,
  ),
  scale: picture(
    '#dfe3ef',
    `<path d="M178 138h44l16 54a8 8 0 0 1-8 10h-60a8 8 0 0 1-8-10z" fill="#fff" opacity=".7"/>
<path d="M172 170h56l7 23a5 5 0 0 1-5 6h-60a5 5 0 0 1-5-6z" fill="#6b4329"/>
<path d="M226 148h14q10 0 10 12v16" fill="none" stroke="#fff" stroke-width="6" opacity=".8"/>
<path d="M160 84h80l-28 48h-24z" fill="#b57b45"/><path d="M156 76h88l-5 9h-78z" fill="#fff"/><rect x="170" y="130" width="60" height="7" rx="3" fill="#9a6535"/>
<rect x="134" y="202" width="132" height="7" rx="3" fill="#43464e"/><rect x="126" y="209" width="148" height="32" rx="8" fill="#2b2d33"/>
<path d="M186 219h6v12m8-12h7v12h-7v-12m0 6h7m7 6h.1M221 219h7v12h-7z" fill="none" stroke="#f2b84b" stroke-width="2" transform="translate(-7)"/>
<circle cx="146" cy="225" r="4" fill="#5c606a"/><circle cx="254" cy="225" r="4" fill="#5c606a"/>`,
  ),
} as const;

export const imageFolder = '/demo-images/';

export const imagePath = (product: string): string => `${imageFolder}${product}.svg`;
