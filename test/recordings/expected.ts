// What each recording holds, decoded apart from the code under test: the stop reason, the text without
// <thinking>, then each call. A long string is given by its length and the start of its SHA-256.
export const expected = {
  'anthropic-empty-input.sse': [
    'tool_use',
    "I'll call both tools simultaneously right now!",
    ['lookup_harbor_label', ''],
    ['lookup_orchard_label', ''],
  ],
  'anthropic-max-tokens-mid-tool.sse': [
    'max_tokens',
    '135 bytes, 4d0a033af934',
    ['make_file', '149 bytes, 1fb86d981ced'],
  ],
  'anthropic-nested-tool.sse': [
    'tool_use',
    '69 bytes, c5144223343f',
    ['plan_trip', '122 bytes, 820f53da0116'],
  ],
  'anthropic-parallel-tools.sse': [
    'tool_use',
    '',
    ['favorite_color', '{"_person": "Joe"}'],
    ['favorite_color', '{"_person": "Hadley"}'],
  ],
  'bedrock-claude-3-5-sonnet-tool-two-keys.eventstream': [
    'tool_use',
    '180 bytes, 55f97b122dc6',
    ['get_weather', '55 bytes, 378d655f5e6c'],
  ],
  'bedrock-claude-3-7-cache-usage.eventstream': ['end_turn', '1240 bytes, ae025a0083f1'],
  'bedrock-claude-3-7-redacted-reasoning.eventstream': ['end_turn', '359 bytes, 38f03db0adb8'],
  'bedrock-claude-3-sonnet-tool-array.eventstream': [
    'tool_use',
    '',
    ['get_cities_list', '114 bytes, c4fc994fca8c'],
  ],
  'bedrock-claude-sonnet-4-reasoning.eventstream': ['end_turn', '55 bytes, cf0df41603b7'],
  'bedrock-claude-sonnet-5-citations.eventstream': ['end_turn', '149 bytes, 77a150f1382d'],
  'bedrock-claude-sonnet-5-text-then-tool.eventstream': [
    'tool_use',
    '60 bytes, 9a664b19fb3b',
    ['get_weather', '{"location": "San Francisco, CA"}'],
  ],
  'bedrock-gpt-oss-empty-text-reasoning.eventstream': ['end_turn', 'Hello! How can I help you today?'],
  'bedrock-llama3-max-tokens.eventstream': ['max_tokens', '457 bytes, ffc4904ef381'],
  'bedrock-mistral-7b-text.eventstream': ['end_turn', '73 bytes, 2ee0cd16c1ce'],
  'bedrock-nova-2-lite-empty-input.eventstream': ['tool_use', '', ['best_language_to_learn', '{}']],
  'bedrock-nova-2-lite-server-tool.eventstream': ['tool_use', '', ['final_result', '{"result":7006652.0}']],
  'bedrock-nova-lite-guardrail.eventstream': ['guardrail_intervened', '51 bytes, 31e45190e5e5'],
  'bedrock-nova-micro-after-tool-results.eventstream': ['end_turn', '114 bytes, 8a2377951c31'],
  'bedrock-nova-micro-parallel-tools.eventstream': [
    'tool_use',
    '\n',
    ['get_current_weather', '{"location":"Seattle"}'],
    ['get_current_weather', '{"location":"San Francisco"}'],
  ],
  'bedrock-nova-micro-text.eventstream': ['end_turn', '375 bytes, eab28e465c59'],
  'openai-chat-nested-tool.sse': ['tool_calls', '', ['final_result', '229 bytes, abd202e0de14']],
  'openai-chat-parallel-tools.sse': [
    'tool_calls',
    '',
    ['GetWeatherArgs', '52 bytes, 3d5932cc96a4'],
    ['get_stock_price', '{"ticker": "AAPL", "exchange": "NASDAQ"}'],
  ],
  'openai-responses-nested-tool.sse': ['completed', '', ['plan_trip', '121 bytes, 4da7e7c3e224']],
  'openai-responses-parallel-tools.sse': [
    'completed',
    '',
    ['favorite_color', '{"_person":"Joe"}'],
    ['favorite_color', '{"_person":"Hadley"}'],
  ],
};
