import { z } from 'zod';
import { invalidField } from '../../shared/errors.ts';
import type { Micros } from '../../shared/money.ts';
import type { LocalControls, Practice } from '../practice.ts';
import { RpcError, type Rpc } from '../rpc.ts';
import { SIMULATION_FAILED } from './failures.ts';

/** Goes through JSON-RPC, so that it works as well behind another process's relay. */
export function practiceOver(
  rpc: Rpc,
  depositAddress: string,
  local: LocalControls | null,
): Practice {
  async function fund(address: string, amount: Micros, memo?: string): Promise<string> {
    try {
      return await rpc.call('fundWallet', [address, String(amount), { memo }], z.string());
    } catch (error) {
      if (!(error instanceof RpcError) || error.failure?.code !== SIMULATION_FAILED) throw error;
      throw invalidField('walletAddress', 'This address cannot receive USDC and SOL');
    }
  }
  return { fund, deposit: (amount, memo) => fund(depositAddress, amount, memo), local };
}
