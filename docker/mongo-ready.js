// The database's health check, for mongosh. It passes once Hunch's user can sign in to a primary,
// and each run takes whatever step towards that is missing. Until the first user exists, MongoDB
// lets these steps be taken from its own machine, and from nowhere else.
/* global db, quit */
const secret = (name) => require('node:fs').readFileSync(`/run/secrets/${name}`, 'utf8').trim();

function signsIn(database, { user, pwd }) {
  try {
    database.auth(user, pwd);
    return true;
  } catch (error) {
    if (error.codeName === 'AuthenticationFailed') return false;
    throw error;
  }
}

const admin = db.getSiblingDB('admin');
const root = { user: 'root', pwd: secret('mongodb-root-password'), roles: ['root'] };

const uri = new URL(secret('mongodb-uri'));
const data = db.getSiblingDB(uri.pathname.slice(1));
const hunch = {
  user: decodeURIComponent(uri.username),
  pwd: decodeURIComponent(uri.password),
  roles: ['readWrite'],
};

if (db.hello().isreplicaset) {
  const members = [{ _id: 0, host: 'localhost:27017' }];
  admin.runCommand({ replSetInitiate: { _id: 'hunch', members } });
}
if (!db.hello().isWritablePrimary) quit(1);

if (!signsIn(data, hunch)) {
  if (!signsIn(admin, root)) {
    admin.createUser(root);
    admin.auth(root.user, root.pwd);
  }
  if (data.getUser(hunch.user)) data.changeUserPassword(hunch.user, hunch.pwd);
  else data.createUser(hunch);
}
