import java.util.Scanner;

/** Who's Winner with a Scanner and a loop. */
public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    while (in.hasNextLong()) {
      long n = in.nextLong(), p = 1;
      while (p * 18 < n) p *= 18;
      System.out.println(p * 9 >= n ? "Nic wins." : "Susan wins.");
    }
  }
}
