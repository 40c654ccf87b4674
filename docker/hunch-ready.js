// The image's health check. It has no curl.
const answer = await fetch(`http://127.0.0.1:${process.env.PORT || 3000}/api/ready`);
console.log(await answer.text());
process.exitCode = answer.ok ? 0 : 1;
