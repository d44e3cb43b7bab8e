import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

/** Turns and mirrors the five free tetrominoes, and tries each result everywhere. */
public class Main {
  private static final int[][][] PIECES = {
    {{0, 0}, {0, 1}, {0, 2}, {0, 3}},
    {{0, 0}, {0, 1}, {1, 0}, {1, 1}},
    {{0, 0}, {1, 0}, {2, 0}, {2, 1}},
    {{0, 0}, {1, 0}, {1, 1}, {2, 1}},
    {{0, 0}, {0, 1}, {0, 2}, {1, 1}},
  };

  /** A margin of zeros: a shape that overhangs is part of one that fits, so it never wins. */
  private static final int MARGIN = 3;

  public static void main(String[] args) throws IOException {
    StreamTokenizer in =
        new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    int rows = next(in);
    int columns = next(in);
    int stride = columns + 2 * MARGIN;
    int[] board = new int[(rows + 2 * MARGIN) * stride];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        board[(row + MARGIN) * stride + column + MARGIN] = next(in);
      }
    }

    int best = 0;
    int first = MARGIN * stride + MARGIN;
    for (int[][] piece : PIECES) {
      for (int symmetry = 0; symmetry < 8; symmetry++) {
        int[] at = offsets(piece, symmetry, stride);
        for (int i = first; i < board.length - first; i++) {
          if (board[i] != 0) {
            int sum = board[i] + board[i + at[1]] + board[i + at[2]] + board[i + at[3]];
            best = Math.max(best, sum);
          }
        }
      }
    }
    System.out.println(best);
  }

  /** The three bits of a symmetry transpose, flip the rows and flip the columns. */
  private static int[] offsets(int[][] piece, int symmetry, int stride) {
    int transposed = symmetry & 1;
    int down = (symmetry & 2) == 0 ? stride : -stride;
    int across = (symmetry & 4) == 0 ? 1 : -1;
    int[] offsets = new int[4];
    for (int i = 0; i < 4; i++) {
      offsets[i] = piece[i][transposed] * down + piece[i][1 - transposed] * across;
    }
    return offsets;
  }

  private static int next(StreamTokenizer in) throws IOException {
    in.nextToken();
    return (int) in.nval;
  }
}
