// The three jobs, in the order of their tabs.

import { type Drawing, read, type Settings, type Task } from '#wasm';
import type { JobName, Sheet } from '../state/sheet';
import { farm } from './farm';
import type { Job, Scheme } from './job';
import { paint } from './paint';
import { unmatch } from './unmatch';

/** Each is only ever given settings that carry its own name. */
export const jobs = { farm, unmatch, paint } as Record<JobName, Job>;

export function exampleOf(name: JobName): Sheet {
  const { text, settings } = jobs[name].example;
  const { drawing } = read(settings, { bytes: new TextEncoder().encode(text) });
  return { task: { settings, drawing } };
}

/** The task for a drawing that takes another's place, with the settings changed to suit it. */
export function taskFor(drawing: Drawing, settings: Settings): Task {
  return { settings: jobs[settings.job].settingsFor?.(drawing, settings) ?? settings, drawing };
}

let last: { task: Task; settings: Settings; key: string | undefined; scheme: Scheme } | undefined;

/** The same object for as long as nothing in it changes, so that views can cache by it. */
export function schemeOf(task: Task): Scheme {
  if (last?.task === task) return last.scheme;
  const { settings, drawing } = task;
  const job = jobs[settings.job];
  const key = job.schemeKey?.(drawing);
  const kept = last?.settings === settings && last.key === key ? last.scheme : undefined;
  last = { task, settings, key, scheme: kept ?? job.scheme(settings, drawing) };
  return last.scheme;
}
