export const orderParams = {
  type: 'object',
  properties: { order_id: { type: 'string' }, amount: { type: 'number', maximum: 5000 } },
  required: ['order_id'],
};

/** A refund on two users' orders. `runs` lists each execution, and `owners` may be changed. */
export function refundDesk(overrides = {}) {
  const runs = [];
  const owners = { A1: 'ann', A2: 'ann', B1: 'bob' };
  const refund = {
    description: 'Refund an order',
    params: orderParams,
    irreversible: true,
    authorize: ({ order_id }, { user }) => !!user && owners[order_id] === user.id,
    describe: ({ order_id, amount = 20 }) => `Order ${order_id}, $${amount}`,
    run: (params) => `Refund number ${runs.push(params)}`,
    ...overrides,
  };
  return { runs, owners, refund };
}

/** Speaks the action protocol through `send`, which takes a body and gives a response. */
export function actionCaller(send) {
  const call = async (op, body) => {
    const response = await send({ op, ...body });
    return { http: response.status, ...(await response.json()) };
  };
  const prepare = (body) => call('prepare_action', body);
  const run = (body) => call('run_action', body);
  return {
    prepare,
    run,
    check: async (...actions) =>
      (await call('check_actions', { actions: actions.map((action) => ({ key: 'k', ...action })) })).verdicts,
    confirmAndRun: async (body) => run({ ...body, confirmation: (await prepare(body)).confirmation }),
  };
}
