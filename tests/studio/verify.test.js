import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gridproof, inFolder, onBench } from "./support.js";

onBench(
  "verify",
  "a certificate is read out, and a damaged one is not accepted",
  async (user, page) => {
    await user.sees("Accepted");
    const [{ statement }] = gridproof("shape", "count", "--cells=5", "--cert=five.gpc");
    const bytes = readFileSync(inFolder("five.gpc"));
    await user.drop("five.gpc", bytes);
    await page.getByRole("blockquote").getByText(statement).waitFor();
    const picture = page.getByRole("img", { name: /certificate is about/ });
    assert.ok(
      await picture.evaluate((image) => image.decode().then(() => image.naturalWidth > 100)),
    );
    await page.reload();
    await page.getByRole("blockquote").getByText(statement).waitFor();

    // The names of the members stand in the zip as plain text.
    const renamed = bytes.toString("latin1").replaceAll("proof-", "other-");
    await user.drop("damaged.gpc", Buffer.from(renamed, "latin1"));
    await user.sees("Rejected");
    assert.equal(await page.getByRole("blockquote").count(), 0);
    await user.drop("text.gpc", "hello");
    await user.verdict.getByText(/text\.gpc: this is not a certificate/).waitFor();
  },
);
