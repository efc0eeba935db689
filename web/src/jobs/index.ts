// The jobs, in the order of their tabs.

import { read } from '#wasm';
import { type JobName, newSheet, type Sheet } from '../state/sheet';
import { arrange } from './arrange';
import { farm } from './farm';
import type { Job } from './job';
import { paint } from './paint';
import { unmatch } from './unmatch';

export const jobs: Record<JobName, Job> = { farm, arrange, unmatch, paint };
export const JOB_NAMES = Object.keys(jobs) as JobName[];

export function exampleOf(name: JobName): Sheet {
  const { example, defaults } = jobs[name];
  const bytes = new TextEncoder().encode(example.text);
  return newSheet(
    name,
    example.name,
    defaults,
    read(jobs[name].reader(defaults), { bytes }).drawing,
  );
}
