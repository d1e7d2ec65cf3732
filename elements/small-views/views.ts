export { HorizontalScrollAreaView } from '../horizontal-scroll-area/horizontal-scroll-area.view.js';
export { KeyValueListView } from '../key-value-list/key-value-list.view.js';
export { StatsView } from '../stats/stats.view.js';
export { TabsView } from '../tabs/tabs.view.js';
export { TimelineView } from '../timeline/timeline.view.js';
export { TodoListView } from '../todo-list/todo-list.view.js';
