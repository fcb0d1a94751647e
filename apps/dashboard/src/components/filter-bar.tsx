'use client';

import { ERROR_CATEGORIES, OUTCOMES } from '@faultscope/core';
import { DIMENSIONS, type Dimension, type Facets } from '@faultscope/store';
import type { ReactNode } from 'react';
import { useUrlState } from './use-url-state.ts';

export function FilterBar({ facets }: { facets: Facets }): ReactNode {
  const { params, change, loading } = useUrlState();
  const choices: Record<Dimension, readonly string[]> = { ...facets, category: ERROR_CATEGORIES, outcome: OUTCOMES };
  return (
    <fieldset className="filters" aria-label="Filters" aria-busy={loading}>
      {DIMENSIONS.map((name) => {
        const value = params.get(name) ?? '';
        return (
          <label key={name} className={value ? 'filter set' : 'filter'}>
            <span aria-hidden="true">
              {name}
              {value && <b>{value}</b>}
            </span>
            <select aria-label={name} value={value} onChange={(event) => change({ [name]: event.target.value })}>
              <option value="">Any {name}</option>
              {[...new Set([...choices[name], value])].filter(Boolean).map((choice) => (
                <option key={choice} value={choice}>
                  {choice}
                </option>
              ))}
            </select>
          </label>
        );
      })}
      {DIMENSIONS.some((name) => params.get(name)) && (
        <button
          type="button"
          className="link"
          onClick={() => change(Object.fromEntries(DIMENSIONS.map((name) => [name, undefined])))}
        >
          Clear filters
        </button>
      )}
    </fieldset>
  );
}
