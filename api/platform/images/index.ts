export {
  claimUploads,
  deleteImage,
  disownUploads,
  readImage,
  removeUnusedUploads,
  storeImage,
  storeUpload,
} from './store.ts';
