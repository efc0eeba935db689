// How one cell is drawn. Where there is room, color is never all that tells two looks apart.

import type { Tone } from '#wasm';

export interface Look {
  ground: Tone;
  /** A token or an item on the ground. */
  piece?: Tone;
  pieceShape?: 'disc' | 'tile';
  letter?: string;
  motif?: keyof typeof MOTIFS;
  /** A mark in the corner. */
  badge?: keyof typeof BADGES;
  /** Stands for it in a cell too small for more. By default, the piece or else the ground. */
  dot?: Tone;
}

/** Lines on a square of 24 units. */
const MOTIFS = {
  sprout: 'M12 18v-6m0 1c0-3-2-4.5-5-4.5 0 3 2 4.5 5 4.5m0-2c0-3 2-4.5 5-4.5 0 3-2 4.5-5 4.5',
  furrows: 'M6 9h5m3 0h4M6 15h3m3 0h6',
  waves: 'M5 10q1.75-2 3.5 0t3.5 0 3.5 0 3.5 0M5 15q1.75-2 3.5 0t3.5 0 3.5 0 3.5 0',
  socket: 'M7 10V7h3m4 0h3v3m0 4v3h-3m-4 0H7v-3',
  hatch: 'M7 13l6-6M11 17l6-6',
};
const BADGES = {
  lock: 'M16.5 18.5h5v3h-5zm1 0v-1a1.5 1.5 0 0 1 3 0v1',
  plus: 'M19 16.5v5M16.5 19h5',
};

export function dotOf(look: Look): string {
  return (look.dot ?? look.piece ?? look.ground).fill;
}

/** A picture of the look, so many pixels wide. */
export function sprite(look: Look, side: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const pen = penOf(canvas);
  pen.fillStyle = look.ground.fill;
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = '#0000001f';
  pen.fillRect(side - 1, 0, 1, side);
  pen.fillRect(0, side - 1, side - 1, 1);
  pen.scale((side - 1) / 24, (side - 1) / 24);
  pen.lineCap = pen.lineJoin = 'round';
  pen.lineWidth = 1.3;

  if (look.piece) {
    pen.fillStyle = look.piece.fill;
    pen.roundRect(2, 2, 20, 20, look.pieceShape === 'tile' ? 3 : 10);
    pen.fill();
  }
  pen.fillStyle = pen.strokeStyle = (look.piece ?? look.ground).text;
  if (look.letter) {
    pen.font = '700 12px Inter, system-ui, sans-serif';
    pen.textAlign = 'center';
    pen.fillText(look.letter, 12, 16.3);
  }
  if (look.motif) {
    pen.globalAlpha = 0.4;
    pen.stroke(new Path2D(MOTIFS[look.motif]));
    pen.globalAlpha = 1;
  }
  if (look.badge) {
    pen.fillStyle = look.ground.text;
    pen.strokeStyle = look.ground.fill;
    pen.beginPath();
    pen.arc(19, 19, 4.8, 0, 2 * Math.PI);
    pen.fill();
    pen.lineWidth = 1.1;
    pen.stroke(new Path2D(BADGES[look.badge]));
  }
  return canvas;
}

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('this browser cannot draw on a canvas');
  return pen;
}
