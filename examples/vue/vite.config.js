import vue from '@vitejs/plugin-vue';

const isCustomElement = (tag) => tag.startsWith('genui-');

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement } } })] };
