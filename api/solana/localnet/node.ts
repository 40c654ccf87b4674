import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LocalControls } from '../practice.ts';
import { METHOD_NOT_FOUND, type RpcReply, type RpcRequest, type Transport } from '../transport.ts';
import { NodeFailure } from './failures.ts';
import { METHODS } from './methods.ts';
import { Validator, type ValidatorOptions } from './validator.ts';

export interface LocalNode {
  transport: Transport;
  controls: LocalControls;
  close: () => void;
}

/** Opens the chain in a folder, or starts one there. No other process may have that folder open. */
export function openLocalNode(options: ValidatorOptions): LocalNode {
  const validator = new Validator(options);
  let open = true;

  function answer({ method, params }: RpcRequest): RpcReply {
    const run = METHODS.get(method);
    if (!run) return { error: METHOD_NOT_FOUND };
    try {
      return { result: run(validator, params) };
    } catch (error) {
      if (error instanceof NodeFailure) return { error: error.failure };
      options.log.error({ err: error, method }, 'The local chain could not answer');
      return { error: { code: -32603, message: 'Internal error' } };
    }
  }

  return {
    async transport(request) {
      // A real call lets other work run, and hands over nothing that JSON cannot carry.
      await nextTurn();
      if (!open) throw new Error('the local chain is closed');
      return JSON.parse(JSON.stringify(answer(request))) as RpcReply;
    },
    controls: {
      advance: (blocks) => validator.blocks.advance(blocks),
      authority: validator.genesis.authority,
    },
    close() {
      if (open) validator.history.close();
      open = false;
    },
  };
}
